"""`screen:FILE.yaml`: a desktop game, through its picture and the keyboard."""
