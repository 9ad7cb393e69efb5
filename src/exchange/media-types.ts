export const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|bmp|svg)$/i;
/** Anki plays a video by the same tag as a sound. */
export const SOUND = /\.(?:mp3|wav|ogg|oga|opus|m4a|flac|aac|mp4|webm|mov|mkv)$/i;
