BEGIN TRANSACTION;
CREATE TABLE calls (
        session INTEGER NOT NULL REFERENCES sessions (key) ON DELETE CASCADE,
        step INTEGER NOT NULL, capability TEXT NOT NULL, failed INTEGER NOT NULL
    , started REAL, seconds REAL, waited REAL, arguments_size INTEGER, result_size INTEGER, failure TEXT, exit_code INTEGER, nested INTEGER NOT NULL DEFAULT 0, call_id TEXT);
INSERT INTO "calls" VALUES(1,1,'tool:bash',0,1799086523.547,0.351,NULL,24,41,NULL,0,0,'051445e8-0');
INSERT INTO "calls" VALUES(1,2,'tool:bash',0,1799086524.083,0.118,NULL,20,157,NULL,NULL,0,'051445e8-1');
CREATE TABLE events (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        session INTEGER NOT NULL REFERENCES sessions (key) ON DELETE CASCADE,
        kind TEXT NOT NULL, body TEXT NOT NULL
    );
INSERT INTO "events" VALUES(1,1,'attached','{"step":1,"time":1799086523.4189467,"kind":"attached","history":0}');
INSERT INTO "events" VALUES(2,1,'catalog','{"step":1,"time":1799086523.4474998,"kind":"catalog","base":"22ca29f65b6fa84672f0","added":[],"removed":[]}');
INSERT INTO "events" VALUES(3,1,'availability','{"step":1,"time":1799086523.4477727,"kind":"availability","denied":{},"lazy":[],"off":[],"down":[],"generation":"e855aad0"}');
INSERT INTO "events" VALUES(4,1,'stance','{"step":1,"time":1799086523.4518752,"kind":"stance","stance":"minimal","delivery":"native","mode":"minimal"}');
INSERT INTO "events" VALUES(5,1,'shown','{"step":1,"time":1799086523.4680927,"kind":"shown","base":"everything","added":[],"removed":[]}');
INSERT INTO "events" VALUES(6,1,'signed','{"step":1,"time":1799086523.468387,"kind":"signed","ids":[]}');
INSERT INTO "events" VALUES(7,1,'instructed','{"step":1,"time":1799086523.4684026,"kind":"instructed","inPrompt":{},"inNotes":{}}');
INSERT INTO "events" VALUES(8,1,'sideCall','{"step":3,"time":1799086524.304,"kind":"sideCall","purpose":"compaction","provider":"deepseek-official","model":"deepseek-flash","inputTokens":466,"cacheReadTokens":621,"cacheWriteTokens":null,"outputTokens":6}');
INSERT INTO "events" VALUES(9,1,'detached','{"step":3,"time":1799086528.5400667,"kind":"detached","lost":false}');
CREATE TABLE sessions (
        id TEXT PRIMARY KEY, harness TEXT NOT NULL, parent TEXT, origin TEXT, mode TEXT,
        workspace TEXT NOT NULL, title TEXT NOT NULL, scripted INTEGER NOT NULL,
        started REAL NOT NULL, updated REAL NOT NULL, steps INTEGER NOT NULL,
        generation TEXT NOT NULL, imported INTEGER NOT NULL,
        key INTEGER NOT NULL UNIQUE, aperture TEXT, progress TEXT
    , project TEXT NOT NULL DEFAULT '', failures INTEGER NOT NULL DEFAULT 0);
INSERT INTO "sessions" VALUES('session-8ff4bdec-cef9-4b4a-87e3-21f44ea9a799','web',NULL,NULL,'minimal','workspace','Count the orders',1,1.79908652341679716106e+09,1799086524.304,3,'e855aad0',0,1,'{"revision":3,"active":{"tool:bash":"used"},"bySignature":[],"unread":[],"learned":{},"requested":[],"stance":"minimal","delivery":"native","prefix":[],"guidance":{},"directory":null,"carded":[],"signed":[],"named":[],"toldDown":[],"listedSkills":[],"switch":null,"hold":null,"master":true}','{"attachment":"051445e8-d4b4-4e2d-b59e-bf1870892e59","mark":7,"last":[3,1799086524.255,1,"deepseek-flash",false,3,3,46,0,1571,150,0,258,1617,0.015999794006347656,false,93,527,null,1,"deepseek-official",1000000,198,0.014999866485595703,0],"calls":0,"sideCalls":1}','/projects/shop',0);
CREATE TABLE steps (
        session INTEGER NOT NULL REFERENCES sessions (key) ON DELETE CASCADE,
        step INTEGER NOT NULL, time REAL NOT NULL, turn INTEGER NOT NULL, model TEXT NOT NULL,
        engaged INTEGER NOT NULL, visible INTEGER NOT NULL, available INTEGER NOT NULL,
        system INTEGER NOT NULL, sdk INTEGER NOT NULL, schemas INTEGER NOT NULL, context INTEGER NOT NULL,
        notes INTEGER NOT NULL, history INTEGER NOT NULL, native INTEGER NOT NULL,
        seconds REAL, extra INTEGER NOT NULL,
        input_tokens INTEGER, cache_read_tokens INTEGER, cache_write_tokens INTEGER, output_tokens INTEGER, provider TEXT, context_window INTEGER, results INTEGER, reply_seconds REAL, withheld INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (session, step)
    ) WITHOUT ROWID;
INSERT INTO "steps" VALUES(1,1,1799086523.466,1,'deepseek-flash',0,3,3,46,0,1571,150,0,16,1617,4.47000026702880859375e-01,0,462,0,NULL,13,'deepseek-official',1000000,0,7.99999237060546875e-02,0);
INSERT INTO "steps" VALUES(1,2,1799086524.024,1,'deepseek-flash',0,3,3,46,0,1571,150,0,81,1617,1.85000181198120117187e-01,0,65,462,NULL,12,'deepseek-official',1000000,41,5.8000087738037109375e-02,0);
INSERT INTO "steps" VALUES(1,3,1799086524.255,1,'deepseek-flash',0,3,3,46,0,1571,150,0,258,1617,1.599979400634765625e-02,0,93,527,NULL,1,'deepseek-official',1000000,198,1.4999866485595703125e-02,0);
CREATE TABLE texts (hash TEXT PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO "texts" VALUES('a58cd02503b1acf44626','{"id":"pack:core","kind":"pack","name":"core","description":"Shell and file tools that every session starts with","server":"","keywords":[],"parameters":{},"group":"","size":0}');
INSERT INTO "texts" VALUES('9ba3ae38a7d3241263c5','{"id":"pack:images","kind":"pack","name":"images","description":"Look at image files","server":"","keywords":[],"parameters":{},"group":"","size":0}');
INSERT INTO "texts" VALUES('34e8873cdf78b5d2a518','{"id":"pack:workspace","kind":"pack","name":"workspace","description":"Change the working directory","server":"","keywords":[],"parameters":{},"group":"","size":0}');
INSERT INTO "texts" VALUES('84cdc1870e173114392e','{"id":"tool:bash","kind":"tool","name":"bash","description":"Run commands in a bash shell\n* When invoking this tool, the contents of the \"command\" parameter does NOT need to be XML-escaped.\n* Network access depends on the task environment. Prefer configured mirrors/proxies when they are available.\n* State is persistent across command calls and discussions with the user.\n* To inspect a particular line range of a file, e.g. lines 10-25, try ''sed -n 10,25p /path/to/the/file''.\n* Please avoid commands that may produce a very large amount of output.\n* Please run long lived commands in the background, e.g. ''sleep 10 &'' or start a server in the background.","server":"","keywords":["shell","terminal","命令","终端","脚本"],"parameters":{"type":"object","properties":{"command":{"type":"string","description":"The bash command to run. Relative path is preferred in the command."}},"required":["command"]},"group":"pack:core","size":818}');
INSERT INTO "texts" VALUES('c9284b3481916847ddba','{"id":"tool:read_image","kind":"tool","name":"read_image","description":"Read a PNG/JPEG/WebP/GIF file and return the image itself. Large images are downscaled automatically; do not install image libraries or create thumbnails to inspect an image.","server":"","keywords":["picture","screenshot","photo","图片","图像","截图","照片"],"parameters":{"type":"object","properties":{"file_path":{"type":"string","description":"Path to the image file, resolved by the filesystem backend."}},"required":["file_path"]},"group":"pack:images","size":391}');
INSERT INTO "texts" VALUES('64e91875f081b86f3b27','{"id":"tool:working_directory","kind":"tool","name":"working_directory","description":"Read the current working directory, or change it with cd. Relative paths use the current directory. Existing shells and running processes keep their own directories.","server":"","keywords":["cwd","cd","工作目录","切换目录"],"parameters":{"type":"object","properties":{"cd":{"type":"string","description":"Existing directory to enter. Omit to read the current directory."}}},"group":"pack:workspace","size":362}');
INSERT INTO "texts" VALUES('22ca29f65b6fa84672f0','["a58cd02503b1acf44626", "9ba3ae38a7d3241263c5", "34e8873cdf78b5d2a518", "84cdc1870e173114392e", "c9284b3481916847ddba", "64e91875f081b86f3b27"]');
CREATE INDEX calls_by_session ON calls (session, step);
CREATE INDEX events_by_session ON events (session);
CREATE INDEX events_by_kind ON events (kind, session);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',9);
COMMIT;
PRAGMA user_version = 2;
