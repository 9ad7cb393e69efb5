// KaTeX with its chemistry, as one file that is loaded at the first formula.
import 'katex/contrib/mhchem';

export { default } from 'katex';
