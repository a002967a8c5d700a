ALTER TABLE campaigns
    ADD require_signatures boolean NOT NULL DEFAULT false,
    ADD reminder_hours     integer NOT NULL DEFAULT 3 CHECK (reminder_hours BETWEEN 0 AND 24),
    ADD reminded_for       timestamptz;  -- the deadline that reminders last went out for

-- Reply addresses count only in the mail epoch that they were made in. It is not the epoch of
-- tokens, so that opening the invitation on the web does not void the report that came with it.
ALTER TABLE seats ADD mail_epoch integer NOT NULL DEFAULT 1;
CREATE INDEX seats_by_email ON seats (lower(email)) WHERE email IS NOT NULL;

CREATE TABLE subscribers (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign  bigint NOT NULL REFERENCES campaigns,
    email     text NOT NULL,
    confirmed boolean NOT NULL DEFAULT false,
    asked_at  timestamptz NOT NULL
);
CREATE UNIQUE INDEX subscribers_once ON subscribers (campaign, lower(email));

-- A row says what is to be sent. The message is written when it leaves, so no link is stored here.
CREATE TABLE outbox (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    campaign   bigint NOT NULL REFERENCES campaigns,
    kind       text NOT NULL,
    recipient  text NOT NULL,
    seat       integer,
    mail_epoch integer,
    subscriber bigint REFERENCES subscribers ON DELETE CASCADE,
    day        integer NOT NULL,
    details    text COMPRESSION lz4,  -- JSON
    message_id uuid NOT NULL DEFAULT gen_random_uuid(),
    status     text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'sent', 'failed', 'dropped')),
    attempts   integer NOT NULL DEFAULT 0,
    due_at     timestamptz NOT NULL DEFAULT now(),
    last_error text,
    queued_at  timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX outbox_due ON outbox (due_at) WHERE status = 'queued';
CREATE INDEX outbox_of_seat ON outbox (campaign, seat, kind, queued_at);
CREATE INDEX outbox_of_subscriber ON outbox (subscriber) WHERE subscriber IS NOT NULL;

-- Each message from a player that has been dealt with, so that a second delivery does nothing.
CREATE TABLE inbox (
    digest      bytea PRIMARY KEY CHECK (length(digest) = 32),
    campaign    bigint NOT NULL REFERENCES campaigns,
    seat        integer NOT NULL,
    trouble     text,                  -- why it was of no use, if so
    message     text COMPRESSION lz4,  -- and then, for the GM, what it said
    received_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX inbox_unread ON inbox (campaign, received_at) WHERE trouble IS NOT NULL;

-- How far each polled mailbox has been read.
CREATE TABLE mailboxes (
    name         text PRIMARY KEY,
    uid_validity bigint NOT NULL,
    last_uid     bigint NOT NULL
);
