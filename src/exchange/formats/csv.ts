import type { Format } from '../format.ts';

export const csv: Format = {
  name: 'csv',
  label: 'CSV or TSV table',
  recognises: ({ kind, name }) => kind === 'file' && /\.(?:csv|tsv|tab|txt)$/i.test(name),
  read: async (source, reading) => (await import('./csv/read.ts')).readCsv(source, reading),
};
