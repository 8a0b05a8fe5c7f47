import { salesToRecords } from './sales-to-records.mjs';

function flatten(value, prefix = '', flat = {}) {
  for (const [name, inner] of Object.entries(value)) {
    if (typeof inner === 'object' && inner !== null) flatten(inner, `${prefix}${name}.`, flat);
    else flat[prefix + name] = inner;
  }
  return flat;
}

await salesToRecords(({ saleId, customer, city, quantity, priceCents }, write) => {
  const buyer = { name: customer, address: { city } };
  write(flatten({ id: saleId, buyer, amounts: [quantity, priceCents] }));
});
