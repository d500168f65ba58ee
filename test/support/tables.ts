import { TABLES } from '../../src/store/database/copy';
import { query } from '../releases/released-database';

/** The tables that hold this text anywhere, whatever its letter case. */
export async function tablesWith(database, text) {
  const holding = [];
  for (const table of TABLES) {
    const rows = await query(database, `SELECT * FROM "${table}"`);
    if (JSON.stringify(rows).toLowerCase().includes(text.toLowerCase())) holding.push(table);
  }
  return holding;
}
