"""Which embedding model Iris uses unless told otherwise."""

DEFAULT_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2"
