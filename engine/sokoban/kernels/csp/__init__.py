"""The costs of the constraint models."""
