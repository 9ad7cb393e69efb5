/** The folder that the running bundle is in. The loader gives it to every chunk. */
declare const LIB_PATH: string;
