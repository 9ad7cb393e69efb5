/** The bundler turns an import `with { type: 'text' }` into the file's text. */
declare module '*/settings.yaml' {
  const text: string;
  export default text;
}
