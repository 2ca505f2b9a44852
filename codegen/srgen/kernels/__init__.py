"""Which overloads get a generated kernel, and how each reads its inputs."""
