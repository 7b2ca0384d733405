"""Runs the tasks of `engine.jobs.tasks` on a Dask cluster."""
