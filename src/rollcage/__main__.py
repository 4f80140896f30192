from rollcage.cli import main

main()
