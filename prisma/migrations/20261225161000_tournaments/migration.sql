ALTER TABLE "Match" ADD COLUMN "tournamentId" TEXT;
CREATE INDEX "Match_tournamentId_id_idx" ON "Match"("tournamentId", "id");
ALTER TABLE "Result" ADD COLUMN "tournamentId" TEXT;

CREATE TABLE "Tournament" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "terms" TEXT NOT NULL,
    "organiserId" TEXT NOT NULL,
    "invited" TEXT,
    "seed" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "status" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "rounds" INTEGER NOT NULL,
    "exhausted" BOOLEAN NOT NULL,
    "due" BOOLEAN NOT NULL,
    "startedAt" DATETIME,
    "endedAt" DATETIME,
    CONSTRAINT "Tournament_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "Tournament_status_id_idx" ON "Tournament"("status", "id");
CREATE INDEX "Tournament_game_id_idx" ON "Tournament"("game", "id");
CREATE INDEX "Tournament_organiserId_id_idx" ON "Tournament"("organiserId", "id");
CREATE INDEX "Tournament_due_idx" ON "Tournament"("due");

CREATE TABLE "Entrant" (
    "tournamentId" TEXT NOT NULL,
    "playerId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "withdrawn" BOOLEAN NOT NULL,
    CONSTRAINT "Entrant_pkey" PRIMARY KEY ("tournamentId", "playerId"),
    CONSTRAINT "Entrant_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;
CREATE INDEX "Entrant_playerId_tournamentId_idx" ON "Entrant"("playerId", "tournamentId");

CREATE TABLE "Pairing" (
    "tournamentId" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "firstId" TEXT NOT NULL,
    "secondId" TEXT,
    "legs" TEXT NOT NULL,
    "winnerId" TEXT,
    "decidedBy" TEXT,
    CONSTRAINT "Pairing_pkey" PRIMARY KEY ("tournamentId", "round", "number"),
    CONSTRAINT "Pairing_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;

CREATE TABLE "Board" (
    "tournamentId" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "pairing" INTEGER NOT NULL,
    "leg" INTEGER NOT NULL,
    "matchId" TEXT NOT NULL,
    "due" BOOLEAN NOT NULL,
    CONSTRAINT "Board_pkey" PRIMARY KEY ("tournamentId", "round", "pairing", "leg"),
    CONSTRAINT "Board_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;
CREATE UNIQUE INDEX "Board_matchId_key" ON "Board"("matchId");
CREATE INDEX "Board_due_tournamentId_idx" ON "Board"("due", "tournamentId");

-- The answers that are kept for repeats gain the fields that every match now has.
UPDATE "Receipt" SET "answer" = replace("answer", '"rematchId":',
    '"tournamentId":null,"creatorId":"' || coalesce((SELECT "creatorId" FROM "Match" WHERE "Match"."id" = "Receipt"."matchId"), '')
    || '","abort":' || CASE WHEN "answer" LIKE '%"status":"aborted"%' THEN '{"reason":"unknown","seats":[]}' ELSE 'null' END
    || ',"rematchId":')
WHERE "matchId" IS NOT NULL;
