from cancelbench.cli import main

main(prog_name="cancelbench")
