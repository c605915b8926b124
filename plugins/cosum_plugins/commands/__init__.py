"""The subcommands: flags and printing, around functions that live elsewhere."""
