-- A site that goes on the internet is closed to strangers, unless its admin has opened it.
ALTER TABLE settings ADD COLUMN is_practice_chosen INTEGER NOT NULL DEFAULT false;

-- The judge's account with each authority that issues certificates, as JSON.
CREATE TABLE authorities (
    directory TEXT PRIMARY KEY,
    account TEXT NOT NULL
) STRICT;

-- The chain and the key are PEM.
CREATE TABLE certificates (
    directory TEXT NOT NULL,
    domain TEXT NOT NULL,
    chain TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (directory, domain)
) STRICT;
