-- CreateTable
CREATE TABLE "Player" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Player_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Token" (
    "hash" TEXT NOT NULL,
    "playerId" TEXT NOT NULL,
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Match" (
    "id" TEXT NOT NULL,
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
    "createdAt" TIMESTAMP(3) NOT NULL,
    "status" TEXT NOT NULL,
    "seats" TEXT NOT NULL,
    "joinable" BOOLEAN NOT NULL,
    "rematchId" TEXT,
    "startedAt" TIMESTAMP(3),
    "version" INTEGER NOT NULL,
    "position" TEXT,
    "awaiting" INTEGER NOT NULL,
    "waitingSince" TIMESTAMP(3) NOT NULL,
    "timedFrom" TIMESTAMP(3) NOT NULL,
    "deadline" TIMESTAMP(3),
    "warned" BOOLEAN NOT NULL,
    "expiresAt" TIMESTAMP(3),
    "dueAt" TIMESTAMP(3),

    CONSTRAINT "Match_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Participant" (
    "playerId" TEXT NOT NULL,
    "matchId" TEXT NOT NULL,
    "seats" INTEGER NOT NULL,
    "invited" BOOLEAN NOT NULL,
    "created" BOOLEAN NOT NULL,
    "unfinished" BOOLEAN NOT NULL,

    CONSTRAINT "Participant_pkey" PRIMARY KEY ("playerId","matchId")
);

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
    "madeAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Move_pkey" PRIMARY KEY ("matchId","number")
);

-- CreateTable
CREATE TABLE "Result" (
    "number" INTEGER NOT NULL,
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
    "startedAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Result_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "ResultSeat" (
    "resultNumber" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "playerId" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "score" INTEGER NOT NULL,
    "ratingBefore" DOUBLE PRECISION,
    "ratingAfter" DOUBLE PRECISION,

    CONSTRAINT "ResultSeat_pkey" PRIMARY KEY ("resultNumber","seat")
);

-- CreateTable
CREATE TABLE "ResultTerm" (
    "term" TEXT NOT NULL,
    "facet" TEXT NOT NULL,
    "finishedAt" TIMESTAMP(3) NOT NULL,
    "resultNumber" INTEGER NOT NULL,

    CONSTRAINT "ResultTerm_pkey" PRIMARY KEY ("term","facet","finishedAt","resultNumber")
);

-- CreateTable
CREATE TABLE "Standing" (
    "playerId" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "volatility" DOUBLE PRECISION NOT NULL,
    "played" INTEGER NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,
    "draws" INTEGER NOT NULL,

    CONSTRAINT "Standing_pkey" PRIMARY KEY ("playerId","game")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "playerId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "answer" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("playerId","key")
);

-- CreateTable
CREATE TABLE "Heartbeat" (
    "id" INTEGER NOT NULL,
    "beatAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Heartbeat_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Outage" (
    "endedAt" TIMESTAMP(3) NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Outage_pkey" PRIMARY KEY ("endedAt")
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

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participant" ADD CONSTRAINT "Participant_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Move" ADD CONSTRAINT "Move_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Result" ADD CONSTRAINT "Result_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ResultSeat" ADD CONSTRAINT "ResultSeat_resultNumber_fkey" FOREIGN KEY ("resultNumber") REFERENCES "Result"("number") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ResultSeat" ADD CONSTRAINT "ResultSeat_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Standing" ADD CONSTRAINT "Standing_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- The bots are players from the start.
INSERT INTO "Player" ("id", "name", "nameKey", "createdAt") VALUES
    ('bot:random', 'bot:random', 'bot:random', '2026-12-25T00:00:00.000+00:00'),
    ('bot:casual', 'bot:casual', 'bot:casual', '2026-12-25T00:00:00.000+00:00'),
    ('bot:expert', 'bot:expert', 'bot:expert', '2026-12-25T00:00:00.000+00:00');
