from cosum.cli.main import main

main()
