"""The sizes past which input is refused, all well above real use."""

MESSAGE_CHARACTERS = 1_000_000
ROW_CHARACTERS = 4_000_000
JSON_DEPTH = 64
DECOMPRESSED_BYTES = 4_000_000_000
COMPRESSION_RATIO = 200  # Far above real messages, far below gzip's utmost of about 1,000.
MODEL_BYTES = 256_000_000

# Not refusals: past these, training prunes its rarest tokens, and forgets which messages it has seen.
VOCABULARY = 140_000
REMEMBERED_MESSAGES = 1_200_000
