ALTER TABLE "Player" ADD COLUMN "skeleton" TEXT;
ALTER TABLE "Player" ADD COLUMN "status" TEXT NOT NULL DEFAULT 'active';
CREATE INDEX "Player_skeleton_idx" ON "Player"("skeleton");
CREATE INDEX "Player_status_idx" ON "Player"("status");

CREATE TABLE "Amendment" (
    "playerId" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "formerNames" TEXT NOT NULL,
    "doneUpTo" TEXT NOT NULL,
    "touchedAt" DATETIME NOT NULL,
    CONSTRAINT "Amendment_pkey" PRIMARY KEY ("playerId")
);

ALTER TABLE "Match" ADD COLUMN "noShow" TEXT;
ALTER TABLE "Match" ADD COLUMN "abort" TEXT;

ALTER TABLE "Receipt" ADD COLUMN "matchId" TEXT;
-- The first id in each answer so far is that of its match.
UPDATE "Receipt" SET "matchId" = substr("answer", instr("answer", '"id":"') + 6, 24) WHERE "playerId" <> '';
CREATE INDEX "Receipt_matchId_idx" ON "Receipt"("matchId");
