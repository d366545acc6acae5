/** The bundler loads the Python file as text. */
declare const source: string;
export default source;
