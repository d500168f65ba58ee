import { TABLES } from '../../src/store/database/copy';
import { query } from '../releases/released-database';

/** The tables that hold this word or pattern anywhere, whatever its letter case. */
export async function tablesWith(database, text) {
  const holding = [];
  for (const table of TABLES) {
    const rows = await query(database, `SELECT * FROM "${table}"`);
    if (new RegExp(text, 'i').test(JSON.stringify(rows))) holding.push(table);
  }
  return holding;
}
