-- For SQLite and PostgreSQL alike. Times are milliseconds since 1970.

CREATE TABLE site (
    only_row BIGINT PRIMARY KEY,
    id TEXT NOT NULL
);

-- A deleted account keeps only its id. A guest has no password.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT,
    name_key TEXT UNIQUE,
    password TEXT
);

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id),
    expires BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX tokens_by_expiry ON tokens (expires);

CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players (id),
    speed TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    provisional BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (player, speed)
);
CREATE INDEX leaderboard ON ratings (speed, provisional, rating DESC);

-- `state` is JSON. `keeper` and `deadline` repeat a part of it, while a timed game is on.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    version BIGINT NOT NULL,
    white TEXT NOT NULL REFERENCES players (id),
    black TEXT NOT NULL REFERENCES players (id),
    state TEXT NOT NULL,
    keeper TEXT,
    deadline BIGINT
);
CREATE INDEX games_by_deadline ON games (keeper, deadline) WHERE keeper IS NOT NULL;

-- `standing` is timed or untimed while the game is on, and then win, draw, loss or aborted.
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games (id),
    player TEXT NOT NULL REFERENCES players (id),
    started BIGINT NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE INDEX seats_by_player ON seats (player, standing, started);
CREATE INDEX seats_in_play ON seats (standing, started DESC) WHERE standing IN ('timed', 'untimed');

CREATE TABLE seeks (
    player TEXT PRIMARY KEY REFERENCES players (id),
    ticket TEXT NOT NULL,
    terms TEXT NOT NULL,
    rating BIGINT NOT NULL,
    since BIGINT NOT NULL,
    process TEXT NOT NULL
);

CREATE TABLE challenges (
    code TEXT PRIMARY KEY,
    challenger TEXT NOT NULL REFERENCES players (id),
    invited TEXT REFERENCES players (id),
    terms TEXT NOT NULL,
    side TEXT NOT NULL,
    expires BIGINT NOT NULL,
    game TEXT
);
CREATE INDEX challenges_by_challenger ON challenges (challenger);
CREATE INDEX challenges_by_invited ON challenges (invited);

CREATE TABLE shifts (
    id TEXT PRIMARY KEY,
    process TEXT NOT NULL,
    beat BIGINT NOT NULL
);
