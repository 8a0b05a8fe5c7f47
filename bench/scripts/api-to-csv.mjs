import { openSync, writeSync } from 'node:fs';
import { companyPages } from './api.mjs';
import { quote } from './quote.mjs';

const [output, api] = process.argv.slice(2);

function lineOf({ id, name, owner, address, revenue, tags, updatedAt }) {
  const person = `${quote(`${owner.first} ${owner.last}`)},${quote(owner.email.toLowerCase())}`;
  const place = `${quote(address.city)},${quote(address.zip)}`;
  const size = revenue > 1_000_000 ? 'large' : 'small';
  return `${id},${quote(name)},${person},${place},${size},${quote(tags.join(';'))},${updatedAt}\n`;
}

const file = openSync(output, 'w');
writeSync(file, 'id,name,owner,email,city,zip,size,tags,updatedAt\n');
for await (const companies of companyPages(api)) {
  let lines = '';
  for (const company of companies) {
    if (company.stage !== 'churned') lines += lineOf(company);
  }
  writeSync(file, lines);
}
