# Snakemake reads this for every run of the Snakefile beside this folder.
nolock: true            # a run holds a lock of its own, which dies with it
rerun-triggers: [mtime] # all that a result depends on is in a file's name or content
drop-metadata: true     # seals, not Snakemake's records, tell what a kill left unfinished
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy
quiet: [rules, host]
