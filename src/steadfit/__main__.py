from steadfit.cli.main import main

raise SystemExit(main())
