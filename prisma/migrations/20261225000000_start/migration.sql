-- WITHOUT ROWID keeps a table with a compound key in one tree, where it would otherwise take two.

-- CreateTable
CREATE TABLE "Player" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Token" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "playerId" TEXT NOT NULL,
    "revokedAt" DATETIME,
    CONSTRAINT "Token_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Match" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "game" TEXT NOT NULL,
    "rulesVersion" INTEGER NOT NULL,
    "options" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "seedChosen" BOOLEAN NOT NULL,
    "rated" BOOLEAN NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "tag" TEXT,
    "clockSeconds" INTEGER,
    "onTimeout" TEXT,
    "creatorId" TEXT NOT NULL,
    "queueTerms" TEXT,
    "queueNumber" INTEGER,
    "createdAt" DATETIME NOT NULL,
    "status" TEXT NOT NULL,
    "seats" TEXT NOT NULL,
    "joinable" BOOLEAN NOT NULL,
    "rematchId" TEXT,
    "startedAt" DATETIME,
    "version" INTEGER NOT NULL,
    "position" TEXT,
    "awaiting" INTEGER NOT NULL,
    "waitingSince" DATETIME NOT NULL,
    "timedFrom" DATETIME NOT NULL,
    "deadline" DATETIME,
    "warned" BOOLEAN NOT NULL,
    "expiresAt" DATETIME,
    "dueAt" DATETIME
);

-- CreateTable
CREATE TABLE "Participant" (
    "playerId" TEXT NOT NULL,
    "matchId" TEXT NOT NULL,
    "seats" INTEGER NOT NULL,
    "invited" BOOLEAN NOT NULL,
    "created" BOOLEAN NOT NULL,
    "unfinished" BOOLEAN NOT NULL,

    PRIMARY KEY ("playerId", "matchId"),
    CONSTRAINT "Participant_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Move" (
    "matchId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "madeBy" TEXT NOT NULL,
    "move" TEXT NOT NULL,
    "events" TEXT NOT NULL,
    "roundWinner" INTEGER,
    "madeAt" DATETIME NOT NULL,

    PRIMARY KEY ("matchId", "number"),
    CONSTRAINT "Move_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Result" (
    "number" INTEGER NOT NULL PRIMARY KEY,
    "matchId" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "options" TEXT NOT NULL,
    "tag" TEXT,
    "rated" BOOLEAN NOT NULL,
    "reason" TEXT NOT NULL,
    "winner" INTEGER,
    "roundCount" INTEGER NOT NULL,
    "moveCount" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "startedAt" DATETIME NOT NULL,
    "finishedAt" DATETIME NOT NULL,
    CONSTRAINT "Result_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ResultSeat" (
    "resultNumber" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "playerId" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "score" INTEGER NOT NULL,
    "ratingBefore" REAL,
    "ratingAfter" REAL,

    PRIMARY KEY ("resultNumber", "seat"),
    CONSTRAINT "ResultSeat_resultNumber_fkey" FOREIGN KEY ("resultNumber") REFERENCES "Result" ("number") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ResultSeat_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ResultTerm" (
    "term" TEXT NOT NULL,
    "facet" TEXT NOT NULL,
    "finishedAt" DATETIME NOT NULL,
    "resultNumber" INTEGER NOT NULL,

    PRIMARY KEY ("term", "facet", "finishedAt", "resultNumber")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Standing" (
    "playerId" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "rating" REAL NOT NULL,
    "deviation" REAL NOT NULL,
    "volatility" REAL NOT NULL,
    "played" INTEGER NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,
    "draws" INTEGER NOT NULL,

    PRIMARY KEY ("playerId", "game"),
    CONSTRAINT "Standing_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Receipt" (
    "playerId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "answer" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,

    PRIMARY KEY ("playerId", "key")
);

-- CreateTable
CREATE TABLE "Heartbeat" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "beatAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Outage" (
    "endedAt" DATETIME NOT NULL PRIMARY KEY,
    "startedAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "Player_nameKey_key" ON "Player"("nameKey");

-- CreateIndex
CREATE INDEX "Token_playerId_idx" ON "Token"("playerId");

-- CreateIndex
CREATE INDEX "Token_revokedAt_idx" ON "Token"("revokedAt");

-- CreateIndex
CREATE INDEX "Match_status_id_idx" ON "Match"("status", "id");

-- CreateIndex
CREATE INDEX "Match_game_id_idx" ON "Match"("game", "id");

-- CreateIndex
CREATE INDEX "Match_tag_id_idx" ON "Match"("tag", "id");

-- CreateIndex
CREATE INDEX "Match_dueAt_idx" ON "Match"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Match_queueTerms_queueNumber_key" ON "Match"("queueTerms", "queueNumber");

-- CreateIndex
CREATE INDEX "Participant_unfinished_idx" ON "Participant"("playerId", "unfinished", "matchId", "seats", "invited", "created");

-- CreateIndex
CREATE UNIQUE INDEX "Result_matchId_key" ON "Result"("matchId");

-- CreateIndex
CREATE INDEX "Standing_game_rating_playerId_idx" ON "Standing"("game", "rating" DESC, "playerId");

-- CreateIndex
CREATE INDEX "Standing_game_wins_playerId_idx" ON "Standing"("game", "wins" DESC, "playerId");

-- CreateIndex
CREATE INDEX "Receipt_expiresAt_idx" ON "Receipt"("expiresAt");

-- The bots are players from the start.
INSERT INTO "Player" ("id", "name", "nameKey", "createdAt") VALUES
    ('bot:random', 'bot:random', 'bot:random', '2026-12-25T00:00:00.000+00:00'),
    ('bot:casual', 'bot:casual', 'bot:casual', '2026-12-25T00:00:00.000+00:00'),
    ('bot:expert', 'bot:expert', 'bot:expert', '2026-12-25T00:00:00.000+00:00');
