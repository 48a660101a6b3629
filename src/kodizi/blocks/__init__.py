"""One module or folder for each kind of block. Each lists its classes in KINDS."""
