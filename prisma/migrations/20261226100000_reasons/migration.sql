ALTER TABLE "Player" ADD COLUMN "nameLocked" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Amendment" ADD COLUMN "erasedByOperator" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Node" ADD COLUMN "rules" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Entrant" ADD COLUMN "reason" TEXT;
ALTER TABLE "Entrant" ADD COLUMN "removedBy" TEXT;

ALTER TABLE "Match" ADD COLUMN "hints" BOOLEAN NOT NULL DEFAULT true;
-- The answers that are kept for repeats gain the field too.
UPDATE "Receipt" SET "answer" = replace("answer", '"rematchId":',
    CASE WHEN "answer" LIKE '%"rated":true%' THEN '"hints":false' ELSE '"hints":true' END || ',"rematchId":')
WHERE "matchId" IS NOT NULL;

-- A tournament keeps the rules of its first match.
ALTER TABLE "Tournament" ADD COLUMN "rulesVersion" INTEGER;
UPDATE "Tournament" SET "rulesVersion" = (
    SELECT m."rulesVersion" FROM "Match" m WHERE m."tournamentId" = "Tournament"."id" ORDER BY m."id" LIMIT 1);

ALTER TABLE "Tournament" ADD COLUMN "endReason" TEXT;
UPDATE "Tournament" SET "endReason" = CASE WHEN "format" <> 'swiss' THEN 'nobody-left' ELSE (
    SELECT CASE count(*) WHEN 0 THEN 'nobody-left' WHEN 1 THEN 'one-left' ELSE 'no-pairing' END
    FROM "Entrant" e WHERE e."tournamentId" = "Tournament"."id" AND NOT e."withdrawn") END
WHERE "exhausted";

-- A match that ended after an erasure gave the erased player a standing again.
DELETE FROM "Standing" WHERE "playerId" IN (SELECT "id" FROM "Player" WHERE "status" = 'erased');
