"""Result files that earlier runs wrote: reading, merging and comparing them."""
