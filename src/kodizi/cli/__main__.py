"""`python -m kodizi.cli`, for a system whose PATH lacks the `kodizi` command."""

from kodizi.cli.main import main

main(prog_name="kodizi")
