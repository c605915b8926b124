"""What is markup in a review, and not its words."""

# Formatting tags only: anything else in angle brackets is something the reviewer wrote.
_NAMES = "a|b|i|u|p|br|hr|em|strong|span|div|font|ul|ol|li|img|h[1-6]|blockquote"
MARKUP = rf"(?i:</?(?:{_NAMES})(?:\s+[a-z-]+=[^<>]*|\s*/?)>)"
