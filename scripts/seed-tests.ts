import fc from 'fast-check';

// Every run draws the same cases. LSTACK_TEST_SEED=7 draws others.
fc.configureGlobal({ seed: Number(process.env.LSTACK_TEST_SEED ?? 1) });
