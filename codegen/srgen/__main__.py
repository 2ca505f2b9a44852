from srgen.cli import main

main()
