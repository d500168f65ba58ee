-- Earlier results keep a null. Their games named only a winner, so their places follow from their outcomes.
ALTER TABLE "ResultSeat" ADD COLUMN "place" INTEGER;

-- Replacing a view keeps its grants, and the views that people have built on it.
CREATE OR REPLACE VIEW "FinishedSeat" AS
SELECT
  r."matchId", r."number" AS "resultNumber", r."game", r."options", r."tag", r."tournamentId", r."rated",
  r."reason", r."winner",
  (SELECT max(o."seat") + 1 FROM "ResultSeat" o WHERE o."resultNumber" = r."number") AS "seats",
  s."seat", s."playerId", p."name" AS "player", s."label", s."outcome", s."score", s."ratingBefore", s."ratingAfter",
  r."roundCount", r."moveCount", r."startedAt", r."finishedAt",
  CAST(extract(epoch FROM r."finishedAt" - r."startedAt") AS double precision) AS "durationSeconds",
  coalesce(s."place", CASE WHEN s."outcome" <> 'loss' THEN 1 ELSE (
    SELECT CAST(count(*) + 1 AS INTEGER) FROM "ResultSeat" o WHERE o."resultNumber" = r."number" AND o."outcome" <> 'loss'
  ) END) AS "place"
FROM "Result" r
JOIN "ResultSeat" s ON s."resultNumber" = r."number"
JOIN "Player" p ON p."id" = s."playerId";

-- Thinking starts with the turn, which several seats may share, or with the seat's own last move in it.
CREATE OR REPLACE VIEW "FinishedMove" AS
SELECT
  m."matchId", r."game", r."options", r."tag", r."tournamentId", r."rated", r."reason", r."moveCount",
  m."number", m."turn", m."round", m."seat", s."playerId", p."name" AS "player", s."label",
  m."madeBy" AS "by", m."move", m."events", m."roundWinner", m."madeAt" AS "at",
  greatest(0, CAST(extract(epoch FROM m."madeAt" - coalesce((
    SELECT e."madeAt" FROM "Move" e
    WHERE e."matchId" = m."matchId" AND e."number" < m."number" AND (e."turn" < m."turn" OR e."seat" = m."seat")
    ORDER BY e."number" DESC LIMIT 1
  ), r."startedAt")) * 1000 AS bigint)) AS "thinkingMs",
  s."outcome",
  coalesce(s."place", CASE WHEN s."outcome" <> 'loss' THEN 1 ELSE (
    SELECT CAST(count(*) + 1 AS INTEGER) FROM "ResultSeat" o WHERE o."resultNumber" = r."number" AND o."outcome" <> 'loss'
  ) END) AS "place"
FROM "Result" r
JOIN "Move" m ON m."matchId" = r."matchId"
JOIN "ResultSeat" s ON s."resultNumber" = r."number" AND s."seat" = m."seat"
JOIN "Player" p ON p."id" = s."playerId";
