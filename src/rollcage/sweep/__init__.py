"""Many runs from one file: seeds × a grid, or a search. Each trial is an ordinary run, in a process of its own."""
