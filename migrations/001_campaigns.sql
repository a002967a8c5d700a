-- The key that signs receipts. Every daemon on this database uses the same one.
CREATE TABLE server_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    seed     bytea NOT NULL CHECK (length(seed) = 32)
);

CREATE TABLE campaigns (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug            text NOT NULL UNIQUE,
    title           text NOT NULL,
    day             integer NOT NULL CHECK (day >= 1),  -- the open day
    status          text NOT NULL CHECK (status IN ('open', 'held', 'paused', 'finished')),
    hold_reason     text,
    deadline_minute integer NOT NULL CHECK (deadline_minute BETWEEN 0 AND 1439),
    timezone        text NOT NULL,
    next_deadline   timestamptz NOT NULL,
    seed            bytea NOT NULL CHECK (length(seed) = 32),  -- the open day's, and secret
    quick           boolean NOT NULL,  -- a day resolves as soon as every player has ordered
    private         boolean NOT NULL,  -- hidden from spectators
    created_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX campaigns_due ON campaigns (next_deadline) WHERE status = 'open';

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
    PRIMARY KEY (campaign, seat)
);

CREATE TABLE tokens (
    hash       bytea PRIMARY KEY CHECK (length(hash) = 32),
    campaign   bigint NOT NULL REFERENCES campaigns,
    seat       integer,  -- null for the GM
    epoch      integer NOT NULL,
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
    public_key  bytea NOT NULL CHECK (length(public_key) = 32),
    comment     text NOT NULL,
    enrolled_at timestamptz NOT NULL DEFAULT now(),
    revoked_at  timestamptz,
    FOREIGN KEY (campaign, seat) REFERENCES seats
);
CREATE UNIQUE INDEX keys_held ON keys (campaign, seat, epoch, public_key) WHERE revoked_at IS NULL;

-- Of a seat's sheets for a day, the last to be filed stands.
CREATE TABLE sheets (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign    bigint NOT NULL,
    day         integer NOT NULL,
    seat        integer NOT NULL,
    epoch       integer NOT NULL,
    revision    integer NOT NULL CHECK (revision >= 1),
    origin      text NOT NULL CHECK (origin IN ('signature', 'caretaker')),
    body        bytea NOT NULL,  -- exactly as it was signed
    signature   bytea NOT NULL,
    errors      text NOT NULL,   -- the JSON that its sender was given
    receipt     text NOT NULL,
    received_at timestamptz NOT NULL,
    UNIQUE (campaign, day, seat, epoch, revision),
    FOREIGN KEY (campaign, seat) REFERENCES seats
);

-- Day 0 is the opening position.
CREATE TABLE days (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign    bigint NOT NULL REFERENCES campaigns,
    day         integer NOT NULL CHECK (day >= 0),
    current     boolean NOT NULL DEFAULT true,
    world       bytea COMPRESSION lz4 NOT NULL,
    seed        bytea NOT NULL CHECK (length(seed) = 32),
    deadline    timestamptz NOT NULL,
    resolved_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX days_current ON days (campaign, day) WHERE current;

CREATE TABLE views (
    day      bigint NOT NULL REFERENCES days,
    audience integer NOT NULL,  -- a side's place in the scenario's list; -1 the GM; -2 the public
    view     bytea COMPRESSION lz4 NOT NULL,
    PRIMARY KEY (day, audience)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the table % is append-only', TG_TABLE_NAME;
END
$$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON sheets EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON views EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OF campaign, day, world, seed OR DELETE ON days
    EXECUTE FUNCTION refuse_change();
