/** The database's schema, as numbered steps. Add a step at the end, and never change one that was released. */
const MIGRATIONS = [
  // 1: release 0.1.0, which kept no record of this step.
  `CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS documents (source TEXT, id TEXT, key TEXT NOT NULL UNIQUE, hash TEXT NOT NULL,
    bytes INT NOT NULL, contentType TEXT, decoded INT NOT NULL, added INT NOT NULL, PRIMARY KEY (source, id));
  CREATE TABLE IF NOT EXISTS labels (source TEXT, id TEXT, label TEXT NOT NULL, revision INT NOT NULL,
    PRIMARY KEY (source, id));
  CREATE TABLE IF NOT EXISTS labelFiles (source TEXT PRIMARY KEY, hash TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS importedLines (source TEXT, id TEXT, hash TEXT NOT NULL, PRIMARY KEY (source, id));
  CREATE TABLE IF NOT EXISTS samples (source TEXT, hash TEXT, bytes INT NOT NULL, contentType TEXT,
    decoded INT NOT NULL, added INT NOT NULL, takenAt INT NOT NULL, PRIMARY KEY (source, hash));
  CREATE TABLE IF NOT EXISTS sources (name TEXT PRIMARY KEY, documents INT DEFAULT 0, bytes INT DEFAULT 0,
    changed INT DEFAULT 0, labelled INT DEFAULT 0, sampled INT DEFAULT 0, studied TEXT, summary TEXT,
    compiled TEXT, compiledAt INT DEFAULT 0, compiledWith TEXT, applied INT DEFAULT 0, settled INT DEFAULT 0,
    rules TEXT, hosts TEXT DEFAULT '[]', corrections TEXT, proposal BLOB, dismissed TEXT, held TEXT);
  CREATE TABLE IF NOT EXISTS hosts (host TEXT, source TEXT, PRIMARY KEY (host, source));
  CREATE TABLE IF NOT EXISTS history (source TEXT, version INT, rules TEXT, hosts TEXT NOT NULL,
    PRIMARY KEY (source, version));
  CREATE TABLE IF NOT EXISTS corrections (id INTEGER PRIMARY KEY, source TEXT NOT NULL, property TEXT NOT NULL,
    replaced TEXT, createdAt TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS correctedLabels (source TEXT, id TEXT, correction INT, before TEXT, after TEXT NOT NULL,
    adopted INT NOT NULL, PRIMARY KEY (source, id, correction));
  CREATE TABLE IF NOT EXISTS versions (id INTEGER PRIMARY KEY, data TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS runs (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, data TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS tasks (id TEXT PRIMARY KEY, work TEXT NOT NULL, wave INT, done INT DEFAULT 0);
  CREATE TABLE IF NOT EXISTS staged (source TEXT PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS traffic (source TEXT PRIMARY KEY, health BLOB NOT NULL, drifted INT NOT NULL,
    seenAt INT NOT NULL);
  CREATE TABLE IF NOT EXISTS mail (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, recipient TEXT NOT NULL,
    receivedAt INT NOT NULL);
  CREATE TABLE IF NOT EXISTS erasures (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    state TEXT DEFAULT 'searching', job TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS taintedSources (source TEXT PRIMARY KEY, state TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS outbox (key TEXT PRIMARY KEY, name TEXT, tick INT NOT NULL);
  CREATE INDEX IF NOT EXISTS documents_source_hash_ ON documents (source, hash);
  CREATE INDEX IF NOT EXISTS documents_source_added_ ON documents (source, added);
  CREATE INDEX IF NOT EXISTS samples_takenAt_ ON samples (takenAt);
  CREATE INDEX IF NOT EXISTS corrections_source_ ON corrections (source);
  CREATE INDEX IF NOT EXISTS correctedLabels_correction_ ON correctedLabels (correction);
  CREATE INDEX IF NOT EXISTS tasks_wave_ ON tasks (wave);
  CREATE INDEX IF NOT EXISTS traffic_drifted_ ON traffic (drifted);
  CREATE INDEX IF NOT EXISTS traffic_seenAt_ ON traffic (seenAt);
  CREATE INDEX IF NOT EXISTS mail_receivedAt_ ON mail (receivedAt);
  CREATE INDEX IF NOT EXISTS mail_recipient_ ON mail (recipient);
  CREATE INDEX IF NOT EXISTS outbox_tick_ ON outbox (tick);
  CREATE INDEX IF NOT EXISTS erasures_state_ ON erasures (state);`,

  // 2: a source has one state, and its summary a version, and a document its URL's host.
  // A run that is active ends, since its plan has another shape.
  `ALTER TABLE sources ADD state TEXT NOT NULL DEFAULT 'learning';
  ALTER TABLE sources ADD summaryVersion TEXT;
  ALTER TABLE documents ADD host TEXT;
  UPDATE sources SET state = iif(held = 'source', 'held', 'heldWithDomain') WHERE held NOT NULL;
  UPDATE sources SET state = 'tainted' WHERE name IN (SELECT source FROM taintedSources WHERE state = 'tainted');
  CREATE INDEX sources_state ON sources (state);
  CREATE TABLE replacedRules (source TEXT PRIMARY KEY);
  INSERT INTO replacedRules SELECT source FROM taintedSources WHERE state = 'replaced';
  DROP TABLE taintedSources;
  ALTER TABLE sources DROP held;
  ALTER TABLE sources RENAME changed TO changedAt;
  ALTER TABLE sources RENAME labelled TO labelledAt;
  ALTER TABLE sources RENAME sampled TO sampledAt;
  ALTER TABLE sources RENAME settled TO servedAt;
  ALTER TABLE sources RENAME studied TO studyKey;
  ALTER TABLE sources RENAME compiled TO compileKey;
  ALTER TABLE sources RENAME applied TO compiledLabels;
  UPDATE versions SET data = json_remove(json_set(data, '$.file.schemaKey', data ->> '$.file.basis'), '$.file.basis');
  UPDATE runs SET data = json_set(data, '$.state', 'failed', '$.finishedAt', strftime('%Y-%m-%dT%H:%M:%fZ'),
    '$.reason', 'An upgrade ended the run. The next one starts afresh.') WHERE data ->> 'state' = 'running';
  DELETE FROM facts WHERE name IN ('plan', 'runDefinition');
  DELETE FROM tasks;
  DELETE FROM staged;`,
];

/** Takes the steps that the database lacks, each wholly or not at all. */
export function migrate(storage: DurableObjectStorage): void {
  const { sql } = storage;
  sql.exec("CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)");
  const { taken } = sql.exec<{ taken: number }>("SELECT count(*) taken FROM migrations").one();
  if (taken > MIGRATIONS.length) throw new Error("A newer Gleaner has migrated this domain. Deploy that one again.");
  for (const step of MIGRATIONS.slice(taken))
    storage.transactionSync(() => sql.exec(`${step} INSERT INTO migrations DEFAULT VALUES`));
}
