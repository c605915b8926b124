"""Find a model's files, in a folder or on Hugging Face, and see which languages it knows."""

import hashlib
from pathlib import Path

from cosum import ConfigError, Locale
from cosum.cli import note

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ANY_LANGUAGE = {"any", "multilingual"}


def fetch(model: str, name: str) -> Path:
    """One file of the model. The network is used only for one that is not in the cache."""
    if Path(model).is_dir():
        if not (path := Path(model, name)).is_file():
            raise ConfigError(
                f"The folder {model} has no {name}. A model needs tokenizer.json, and ONNX "
                "weights at the path that embeddings.weights names."
            )
        return path
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:  # the hub's errors, and those of its HTTP client, share no base
        raise ConfigError(
            f"The model '{model}' is not a folder, and its {name} cannot be fetched from "
            f"Hugging Face ({type(error).__name__}). Check the name and the connection, or copy "
            "the model to this machine and pass --set embeddings.model=FOLDER."
        ) from None


def revision_of(model: str, weights: str) -> str:
    """The commit that was downloaded, or for a folder the digest of its weights."""
    path = fetch(model, weights)
    if not Path(model).is_dir():
        return path.parents[len(Path(weights).parts) - 1].name[:10]  # snapshots/COMMIT/weights
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:10]


def check_language(model: str, languages: str | None, locale: Locale) -> None:
    """A model gives confident nonsense for a language that it does not know, so refuse that."""
    known = languages.replace(",", " ").split() if languages else _declared_languages(model)
    codes = {_language(code) for code in known}
    name = locale.settings.get("name", locale.code)
    if not codes:
        note(
            f"The model '{model}' does not say whether it knows {name}. "
            f"If it does, pass --set embeddings.languages={locale.code}."
        )
    elif not codes & {_language(locale.code), *ANY_LANGUAGE}:
        raise ConfigError(
            f"The model '{model}' is for {', '.join(sorted(codes))}, but there are reviews in "
            f"{name}. Name a model that knows it, such as --set embeddings.model="
            f"{MULTILINGUAL_MODEL}, or insist with --set embeddings.languages=any."
        )


def _language(code: str) -> str:
    return code.lower().replace("_", "-").partition("-")[0]


def _declared_languages(model: str) -> list[str]:
    if model == DEFAULT_MODEL:  # its card is silent
        return ["en"]
    from huggingface_hub import metadata_load

    try:
        declared = (metadata_load(fetch(model, "README.md")) or {}).get("language") or []
    except ConfigError:  # a model needs no card
        return []
    return [declared] if isinstance(declared, str) else [*map(str, declared)]
