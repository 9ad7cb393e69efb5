/** The folder that the running bundle is in. The loader gives it to every chunk. */
declare const LIB_PATH: string;

/** A hash of the source that this program was built from. The build fills it in. */
declare const SOURCE_HASH: string;
