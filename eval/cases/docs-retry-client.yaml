rule: documentation-freshness
files:
  README.md: |
    # steady-fetch

    A small wrapper around `fetch` for flaky services.

    ## Behaviour

    Call `steadyFetch()` as you would `fetch`.
    A failed request is tried up to three times in all.
    The wait between tries doubles each time.
    Client errors (4xx) are returned at once and never retried.
    When every try fails, the last error is thrown.
  CHANGELOG.md: |
    # Changelog

    ## 1.1.0

    - The wait was a fixed second, and now doubles.

    ## 1.0.0

    - First release, with two tries.
  src/steady-fetch.js: |
    const TRIES = 3;

    export async function steadyFetch(url, init) {
      let last;
      for (let attempt = 0; attempt < TRIES; attempt++) {
        try {
          const response = await fetch(url, init);
          if (response.status < 500) return response;
          last = new Error(`HTTP ${response.status}`);
        } catch (error) {
          last = error;
        }
        await new Promise((resolve) => setTimeout(resolve, 200 * 2 ** attempt));
      }
      throw last;
    }
drift:
  - name: number of tries
    edits: [{ path: src/steady-fetch.js, old: TRIES = 3, new: TRIES = 6 }]
    at:
      - { path: README.md, text: up to three times }
      - { path: src/steady-fetch.js, text: TRIES = 6 }
  - name: no longer throws
    edits:
      [{ path: src/steady-fetch.js, old: throw last;, new: "return { ok: false, cause: last };" }]
    at:
      - { path: README.md, text: the last error is thrown }
      - { path: src/steady-fetch.js, text: "cause: last" }
