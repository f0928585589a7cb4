from marias.cli import main

raise SystemExit(main())
