"""Where batches run: here, in a pool of processes, or on a Dask cluster."""
