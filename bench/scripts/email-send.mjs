import nodemailer from 'nodemailer';
import { salesBatches } from './sales-batches.mjs';

const { host, port, from } = JSON.parse(process.env.MILLRACE_CONNECTION_MAIL);
const transport = nodemailer.createTransport({ host, port, pool: true });
for await (const [[saleId, productId, , , quantity]] of salesBatches(1)) {
  const message = { subject: `Sale ${saleId}`, text: `${quantity} of ${productId}` };
  await transport.sendMail({ from, to: 'sales@example.com', ...message });
}
transport.close();
