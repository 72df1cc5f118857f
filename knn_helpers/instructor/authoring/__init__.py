"""Masters, and what is made from them before any work comes in: releases, bundles and audits."""
