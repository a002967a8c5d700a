-- A domain's check is compiled once a connection, and a table's once a statement.
CREATE DOMAIN bytes32 AS bytea CHECK (length(VALUE) = 32);
CREATE DOMAIN ordinal AS integer CHECK (VALUE >= 1);
CREATE DOMAIN origin AS text CHECK (VALUE IN ('signature', 'reply', 'caretaker', 'gm'));

-- The key that signs receipts. Every daemon on this database uses the same one.
CREATE TABLE server_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    seed     bytes32 NOT NULL
);

CREATE TABLE campaigns (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug            text NOT NULL UNIQUE,
    title           text NOT NULL,
    day             integer NOT NULL DEFAULT 1 CHECK (day >= 1),  -- the open day
    status          text NOT NULL DEFAULT 'paused' CHECK (status IN ('open', 'held', 'paused', 'finished')),
    hold            text CHECK (hold IN ('failure', 'battle', 'review')),
    hold_reason     text,
    lapsed          boolean NOT NULL DEFAULT false,  -- the held day was closed by its deadline
    next_deadline   timestamptz NOT NULL,
    release_at      timestamptz,  -- when a held day goes on by itself
    due_at          timestamptz GENERATED ALWAYS AS
                    (CASE status WHEN 'open' THEN next_deadline WHEN 'held' THEN release_at END) STORED,
    seed            bytes32 NOT NULL,  -- the open day's, and secret
    records         integer NOT NULL DEFAULT 0,  -- how many have been signed
    record_hash     bytes32,  -- of the last
    amended         bigint,  -- the last entry that changed the open day's morning

    -- What the GM chooses. server/campaign/options.c says what each means.
    deadline_minute integer NOT NULL DEFAULT 0 CHECK (deadline_minute BETWEEN 0 AND 1439),
    timezone        text NOT NULL DEFAULT 'UTC',
    weekdays        integer NOT NULL DEFAULT 127 CHECK (weekdays BETWEEN 1 AND 127),  -- Monday is 1
    early           integer NOT NULL DEFAULT 0 CHECK (early BETWEEN 0 AND 2),
    private         boolean NOT NULL DEFAULT true,
    review          boolean NOT NULL DEFAULT false,
    review_hours    integer NOT NULL DEFAULT 0,
    tabletop        boolean NOT NULL DEFAULT false,
    tabletop_hours  integer NOT NULL DEFAULT 0,
    missed_days     integer NOT NULL DEFAULT 0,
    instant_letters boolean NOT NULL DEFAULT false,
    courier_pace    integer NOT NULL DEFAULT 1,

    created_at      timestamptz NOT NULL DEFAULT now(),
    CHECK ((status = 'held') = (hold IS NOT NULL))
);
CREATE INDEX campaigns_due ON campaigns (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE gms (
    campaign bigint NOT NULL REFERENCES campaigns,
    number   integer NOT NULL CHECK (number >= 1),
    name     text,
    email    text,
    fogged   boolean NOT NULL DEFAULT false,
    PRIMARY KEY (campaign, number)
);

CREATE TABLE scenarios (
    campaign bigint PRIMARY KEY REFERENCES campaigns,
    document bytea COMPRESSION lz4 NOT NULL
);

-- A token or key counts only in the epoch that it was made in, so raising a seat's epoch revokes
-- them all at once.
CREATE TABLE seats (
    campaign  bigint NOT NULL REFERENCES campaigns,
    seat      integer NOT NULL,  -- its place in the scenario's list
    epoch     integer NOT NULL DEFAULT 1,
    name      text,
    email     text,
    caretaker boolean NOT NULL DEFAULT false,
    missed    integer NOT NULL DEFAULT 0,  -- days, since its player last sent a sheet
    stood_in  boolean NOT NULL DEFAULT false,  -- the caretaker played its last day
    away_from integer NOT NULL DEFAULT 0,
    away_until integer NOT NULL DEFAULT 0,
    concedes  boolean NOT NULL DEFAULT false,
    PRIMARY KEY (campaign, seat)
);

CREATE TABLE tokens (
    hash       bytes32 PRIMARY KEY,
    campaign   bigint NOT NULL REFERENCES campaigns,
    seat       integer,  -- null for a GM
    epoch      integer NOT NULL,  -- or which GM
    use        text NOT NULL CHECK (use IN ('access', 'invitation', 'device')),
    expires_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (campaign, seat) REFERENCES seats
);

CREATE TABLE keys (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign    bigint NOT NULL,
    seat        integer NOT NULL,
    epoch       integer NOT NULL,
    public_key  bytes32 NOT NULL,
    comment     text NOT NULL,
    enrolled_at timestamptz NOT NULL DEFAULT now(),
    revoked_at  timestamptz,
    FOREIGN KEY (campaign, seat) REFERENCES seats
);
CREATE UNIQUE INDEX keys_held ON keys (campaign, seat, epoch, public_key) WHERE revoked_at IS NULL;

-- Of a seat's sheets for a day, the last to be filed stands.
CREATE TABLE sheets (
    campaign    bigint NOT NULL,
    record      integer NOT NULL,  -- the one that covers it, or will
    id          bigint GENERATED ALWAYS AS IDENTITY,
    day         integer NOT NULL,
    seat        integer NOT NULL,
    epoch       integer NOT NULL,
    revision    ordinal NOT NULL,
    origin      origin NOT NULL,
    body        bytea COMPRESSION lz4 NOT NULL,  -- exactly as it was signed
    signature   bytea NOT NULL,
    ready       boolean NOT NULL,
    errors      text NOT NULL,   -- the JSON that its sender was given
    receipt     text NOT NULL,
    digest      bytes32 NOT NULL,  -- of it as it is archived
    received_at timestamptz NOT NULL,
    written_at  timestamptz,  -- for a sheet that came by mail, its Date
    superseded  boolean NOT NULL DEFAULT false,
    PRIMARY KEY (campaign, record, id),
    FOREIGN KEY (campaign, seat) REFERENCES seats
);
CREATE INDEX sheets_of_day ON sheets (campaign, day, seat, id) WHERE NOT superseded;
CREATE UNIQUE INDEX sheets_revised ON sheets (campaign, day, seat, epoch, revision)
    WHERE NOT superseded AND origin IN ('signature', 'reply');

-- Day 0 is the opening position.
CREATE TABLE days (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign    bigint NOT NULL REFERENCES campaigns,
    day         integer NOT NULL CHECK (day >= 0),
    current     boolean NOT NULL DEFAULT true,
    world       bytea COMPRESSION lz4 NOT NULL,
    seed        bytes32 NOT NULL,
    deadline    timestamptz NOT NULL,
    resolved_at timestamptz NOT NULL,
    record_hash bytes32 NOT NULL
);
CREATE UNIQUE INDEX days_current ON days (campaign, day) WHERE current;

CREATE TABLE views (
    day      bigint NOT NULL REFERENCES days,
    audience integer NOT NULL,  -- a side's place in the scenario's list, or -2 for the public
    view     bytea COMPRESSION lz4 NOT NULL,
    PRIMARY KEY (day, audience)
);
ALTER TABLE views ALTER view SET STORAGE MAIN;  -- most fit in a page, and are always read whole

-- The signed chain. Each record covers the sheets and entries that were made since the one before.
CREATE TABLE records (
    campaign bigint NOT NULL REFERENCES campaigns,
    number   integer NOT NULL CHECK (number >= 0),
    signed   text COMPRESSION lz4 NOT NULL,
    day      bigint REFERENCES days,  -- that it resolved, if any
    rolls    text COMPRESSION lz4,    -- JSON
    PRIMARY KEY (campaign, number)
);

-- Rulings, letters, enrolments and the like. The columns after `body` are copied from it.
CREATE TABLE entries (
    campaign   bigint NOT NULL REFERENCES campaigns,
    record     integer NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    superseded boolean NOT NULL DEFAULT false,
    body       text NOT NULL,  -- JSON, as server/record/entry.h describes
    kind       text NOT NULL,
    day        integer NOT NULL,
    due        integer NOT NULL,
    readers    text[] NOT NULL,
    fleeting   boolean NOT NULL,
    amends     boolean NOT NULL,
    PRIMARY KEY (campaign, record, id)
);
CREATE INDEX entries_due ON entries (campaign, due) WHERE NOT superseded;
CREATE INDEX entries_rulings ON entries (campaign, id) WHERE kind = 'ruling';

-- An index of entries.readers, by which a seat finds its own among everyone's. An entry that has
-- any reader is also under '*', for whoever reads them all.
CREATE TABLE readings (
    campaign bigint NOT NULL,
    reader   text NOT NULL,
    due      integer NOT NULL,
    record   integer NOT NULL,
    id       bigint NOT NULL,
    PRIMARY KEY (campaign, reader, due, id),
    FOREIGN KEY (campaign, record, id) REFERENCES entries
);

-- A row may be marked as superseded, in the column that the trigger names, and no more.
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND TG_LEVEL = 'ROW' AND to_jsonb(NEW) - TG_ARGV[0] = to_jsonb(OLD) - TG_ARGV[0] THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION 'the table % is append-only', TG_TABLE_NAME;
END
$$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON sheets
    FOR EACH ROW EXECUTE FUNCTION refuse_change('superseded');
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON entries
    FOR EACH ROW EXECUTE FUNCTION refuse_change('superseded');
CREATE TRIGGER append_only BEFORE UPDATE OF campaign, day, world, seed, record_hash OR DELETE ON days
    EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON views EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON records EXECUTE FUNCTION refuse_change();
