"""Ask one server until its answer can be used, or say why it cannot."""

import os
from dataclasses import dataclass
from typing import Any

import openai

from cosum import ConfigError
from cosum.cli import printable
from cosum_llm.answer import Answer, AnswerError, parse, response_format
from cosum_llm.cache import Cache
from cosum_llm.progress import say
from cosum_llm.prompt import INSTRUCTIONS, answer_tokens

# Not OPENAI_API_KEY: a key for one service must not go to whichever server is named.
KEY_VARIABLE = "COSUM_LLM_KEY"
_KEPT = "The answers so far are kept, so a rerun goes on from here."


@dataclass
class Chat:
    url: str
    model: str
    context: int
    temperature: float | None
    schema: bool
    timeout: float
    retries: int

    def __post_init__(self) -> None:
        self._cache, self._key = Cache(), os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ConfigError(f"{KEY_VARIABLE} has characters that no key has.")
        if os.environ.get("OPENAI_CUSTOM_HEADERS"):
            raise ConfigError(
                f"OPENAI_CUSTOM_HEADERS is set, and would be sent to {self.url}. Unset it for "
                f"this run. A key goes in {KEY_VARIABLE}."
            )
        self.client = openai.OpenAI(
            base_url=self.url,
            api_key=self._key or "none",
            timeout=self.timeout,
            max_retries=self.retries,
            # A redirect would take the reviews to a server that the user did not name.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self.client.organization = self.client.project = None  # from the environment, for OpenAI

    def recall(self, text: str, count: int) -> Answer | None:
        try:
            return parse(self._cache.get([self.url, self._request(text, count)]), count)
        except AnswerError:  # never asked, or the file is damaged
            return None

    def ask(self, text: str, count: int) -> Answer:
        """The client retries what fails on the way; a faulty answer is retried here."""
        fault, reminder = "", ""
        for _ in range(1 + self.retries):
            if fault:
                say(f"an answer {fault}. Asking again.")
                # The very same request would get the very same answer.
                reminder = f"\n\nYour last answer {fault}. Give JSON, with numbers 1 to {count}."
            try:
                answer = parse(content := self._send(text + reminder, count), count)
            except AnswerError as error:
                fault = str(error)
            else:
                self._cache.put([self.url, self._request(text, count)], content)
                return answer
        raise ConfigError(
            f"The answer of '{self.model}' {fault}, at try {1 + self.retries}. Choose a more "
            f"capable model{'' if self.schema else ', llm.schema=true'} or another llm.context. "
            f"{_KEPT}"
        )

    def _request(self, text: str, count: int) -> dict[str, Any]:
        messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": text}]
        return {
            "model": self.model,
            "messages": messages,
            "max_completion_tokens": answer_tokens(self.context),
            **({} if self.temperature is None else {"temperature": self.temperature}),
            **({"response_format": response_format(count)} if self.schema else {}),
        }

    def _send(self, text: str, count: int) -> str:
        try:
            reply = self.client.chat.completions.create(**self._request(text, count))
            choice, seen = reply.choices[0], reply.usage and reply.usage.prompt_tokens
            content = self._without_key(choice.message.content or "")
        except openai.APIError as error:
            raise ConfigError(f"The server at {self.url} {self._why(error)} {_KEPT}") from None
        except (AttributeError, LookupError, TypeError, ValueError):  # the client checks no shape
            raise AnswerError("was malformed (not a chat completion; check llm.url)") from None
        # No tokenizer makes fewer tokens than there are words.
        if seen and seen < len((INSTRUCTIONS + text).split()):
            raise ConfigError(
                f"The server at {self.url} cut the prompt: it read only {seen} tokens. "
                "Set llm.context to the context that the server gives the model."
            )
        if choice.finish_reason == "length":
            raise AnswerError("was cut off")
        return content

    def _why(self, error: openai.APIError) -> str:
        if isinstance(error, openai.APITimeoutError):
            return f"timed out after {self.timeout:g} s. Raise llm.timeout, or lower llm.parallel."
        if isinstance(error, openai.RateLimitError):
            return "keeps to a rate limit or a quota (429). Wait, or lower llm.parallel."
        if isinstance(error, openai.AuthenticationError):
            return f"wants a valid key (401). Put it in {KEY_VARIABLE}."
        if isinstance(error, openai.APIStatusError):
            said = " ".join(self._without_key(error.response.text).split())[:300]
            return f"refused with status {error.status_code}: {printable(said)}"
        return "cannot be reached. Check llm.url, and that it is running."

    def _without_key(self, text: str) -> str:
        """A server may echo it."""
        return text.replace(self._key, "[key]") if self._key else text
