"""A quote must be of its section's side, and the chat model is the better judge of that."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from cosum import Floats, Passages, find, hookimpl
from cosum_llm import labels


@dataclass
class LlmSides:
    """As pros-cons; and a chat model's point gets its side, if none of its passages reads so."""

    @hookimpl
    def cosum_correct(self, passages: Passages) -> Floats:
        pros_cons = find("pros-cons", "correction").load()()
        polarity = np.array(pros_cons.cosum_correct(passages))
        if labels.COLUMN in passages.frame.columns:
            judged = passages.derived(labels.of_batch).filter("quotable")
            # No more than that: the count learns from read passages, which must stay like the rest.
            judged = judged.with_columns(local=np.sign(polarity[judged["row"].to_numpy()]))
            agrees = pl.col("local") == pl.col("sign")
            judged = judged.filter(~agrees.any().over("entity", "name", "sign"))
            polarity[judged["row"].to_numpy()] = judged["sign"].to_numpy()
        return polarity
