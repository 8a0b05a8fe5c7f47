import { csvToLines } from './csv-to-lines.mjs';

csvToLines('non-latin.csv', ([id, name, quantity, note]) => {
  const record = {
    番号: id,
    имя: name.toUpperCase(),
    数量: Number(quantity),
    摘要: `${note.slice(0, 5)}…`,
  };
  return `${JSON.stringify(record)}\n`;
});
