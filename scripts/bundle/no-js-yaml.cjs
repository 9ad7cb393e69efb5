// gray-matter binds these two as it loads. lstack always hands it `yaml` as the engine, so they never run.

/** @returns {never} */
function refuse() {
  throw new Error('js-yaml is not bundled: give gray-matter the yaml package as its engine.');
}

module.exports = { safeLoad: refuse, safeDump: refuse };
