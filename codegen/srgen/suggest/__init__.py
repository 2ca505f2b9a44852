"""Searches for rows that eager accepts."""
