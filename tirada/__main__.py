import sys

from tirada.cli import main

sys.exit(main())
