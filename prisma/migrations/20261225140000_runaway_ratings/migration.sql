-- Repairs the standings that ran away while deviation and volatility had no caps.
-- A rating is sound within 5000 of 1500. NaN, infinity and NULL all fail that test.

-- A result is spoilt if any rating in it is unsound. What it gave or took is undone, unless 30 sound results have
-- corrected the player's rating since. If that rating was itself unsound, the change is NULL: it starts again.
WITH "Spoilt" AS (
    SELECT DISTINCT s."resultNumber"
    FROM "ResultSeat" s JOIN "Result" r ON r."number" = s."resultNumber"
    WHERE r."rated"
      AND (s."ratingBefore" BETWEEN -3500 AND 6500 AND s."ratingAfter" BETWEEN -3500 AND 6500) IS NOT TRUE
), "History" AS (
    SELECT s."playerId", r."game", x."resultNumber" IS NOT NULL AS "spoilt",
        CASE WHEN s."ratingBefore" BETWEEN -3500 AND 6500 AND s."ratingAfter" BETWEEN -3500 AND 6500
            THEN s."ratingAfter" - s."ratingBefore" END AS "change",
        count(*) FILTER (WHERE x."resultNumber" IS NULL)
            OVER (PARTITION BY s."playerId", r."game" ORDER BY r."number" DESC) AS "soundSince"
    FROM "ResultSeat" s JOIN "Result" r ON r."number" = s."resultNumber"
    LEFT JOIN "Spoilt" x ON x."resultNumber" = s."resultNumber"
    WHERE r."rated"
      AND s."playerId" IN (SELECT "playerId" FROM "ResultSeat" JOIN "Spoilt" USING ("resultNumber"))
), "Damage" AS (
    SELECT "playerId", "game", CASE WHEN count("change") = count(*) THEN sum("change") END AS "change"
    FROM "History" WHERE "spoilt" AND "soundSince" < 30
    GROUP BY "playerId", "game"
)
UPDATE "Standing" SET
    "rating" = coalesce("rating" - d."change", 1500),
    "deviation" = CASE WHEN d."change" IS NULL THEN 350 ELSE "deviation" END,
    "volatility" = CASE WHEN d."change" IS NULL THEN 0.06 ELSE "volatility" END
FROM "Damage" d WHERE d."playerId" = "Standing"."playerId" AND d."game" = "Standing"."game";

-- Such a standing says nothing of its player, who starts again as a newcomer does.
UPDATE "Standing" SET "rating" = 1500, "deviation" = 350, "volatility" = 0.06
WHERE NOT ("rating" BETWEEN -3500 AND 6500
    AND "deviation" > 0 AND "deviation" < 1e308
    AND "volatility" > 0 AND "volatility" <= 0.5);

-- These had only begun to drift, and keep their ratings.
UPDATE "Standing" SET "deviation" = 350 WHERE "deviation" > 350;
UPDATE "Standing" SET "volatility" = 0.1 WHERE "volatility" > 0.1;

-- Results keep the ratings that they showed, except those that JSON has no number for.
UPDATE "ResultSeat" SET "ratingBefore" = NULL, "ratingAfter" = NULL
WHERE abs("ratingBefore") > 1e308 OR abs("ratingAfter") > 1e308;
