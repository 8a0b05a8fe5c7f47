import { mapRecords } from './map-lines.mjs';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
// Swedish writes a day as ISO 8601 does.
const dayInParis = new Intl.DateTimeFormat('sv-SE', { timeZone: 'Europe/Paris' });

await mapRecords('orders.jsonl', ({ id, placedAt, due }) => {
  const placed = new Date(placedAt);
  const [day, month, year] = due.split('/').map(Number);
  return {
    id,
    month: placed.toISOString().slice(0, 7),
    localDay: dayInParis.format(placed),
    remindAt: new Date(placed.getTime() + 30 * DAY).toISOString(),
    daysLeft: Math.trunc((Date.UTC(year, month - 1, day) - placed.getTime()) / DAY),
    weekday: placed.getUTCDay() || 7,
    hourLater: new Date(placed.getTime() + HOUR).toISOString(),
  };
});
