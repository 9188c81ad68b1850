from iris_desktop.cli import main

raise SystemExit(main())
