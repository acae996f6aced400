const asCards = (table: string): string => `
.sorter${table.replace(".", ".for-")}{display:grid}
${table} thead{display:none}${table},${table} tbody{display:block}
${table} tr{display:grid;grid-template-columns:repeat(auto-fill,minmax(6.2rem,1fr));gap:.4rem .6rem;padding:.7rem}${table} tr+tr{border-top:1px solid var(--line)}
${table} tbody>tr>*{border:0;padding:0;min-width:0}${table} tbody th,${table} .long{grid-column:1/-1}${table} td:empty{display:none}${table} td .badge{white-space:normal}
${table} td::before{content:attr(data-label);display:block;color:var(--soft);font-size:.75rem}`;

/** The style sheet of every page. `--tone` and `--wash` are the ink and ground of a state. */
export const STYLE = `
:root{color-scheme:light dark;--page:#f6f7f9;--card:#fff;--ink:#1b2028;--soft:#566070;--line:#d9dee5;--link:#0b57b8;--code:#f0f2f5;
--bad:#b3211a;--bad-wash:#fdeceb;--warn:#7d5200;--warn-wash:#fff3d1;--good:#14692f;--good-wash:#e3f5e8;--doubt:#6536b5;--doubt-wash:#f1eafd;--part:#0a5f7a;--part-wash:#e1f3f9}
@media (prefers-color-scheme:dark){:root{--page:#0f1319;--card:#181e27;--ink:#e6eaf0;--soft:#a1acbb;--line:#323b48;--link:#82b8ff;--code:#222a35;
--bad:#ff968e;--bad-wash:#43201f;--warn:#f0c35c;--warn-wash:#3a2f12;--good:#73d68f;--good-wash:#14331f;--doubt:#cbb0ff;--doubt-wash:#30254d;--part:#7fd3ee;--part-wash:#12323d}}
.bad{--tone:var(--bad);--wash:var(--bad-wash)}.warn{--tone:var(--warn);--wash:var(--warn-wash)}.good{--tone:var(--good);--wash:var(--good-wash)}
.doubt{--tone:var(--doubt);--wash:var(--doubt-wash)}.part{--tone:var(--part);--wash:var(--part-wash)}.quiet{--tone:var(--soft);--wash:var(--code)}
*{box-sizing:border-box}[hidden]{display:none!important}
body{margin:0 auto;max-width:74rem;padding:1.5rem 1.25rem 3rem;background:var(--page);color:var(--ink);font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1{font-size:1.75rem;line-height:1.2;margin:.1rem 0 .25rem}h2{font-size:1.2rem;margin:2.25rem 0 .6rem}h3{font-size:1rem;margin:0}
section>h3,.group>h3{margin:1.4rem 0 .4rem}p{margin:.35rem 0}ul,ol{margin:.35rem 0;padding-left:1.3rem}
a{color:var(--link);text-underline-offset:.15em}:focus-visible{outline:3px solid var(--link);outline-offset:2px}
code,pre{font:.87em/1.5 ui-monospace,Menlo,Consolas,monospace}code{background:var(--code);border-radius:4px;padding:.05em .3em}
pre{margin:.5rem 0;padding:.5rem .7rem;background:var(--code);border-radius:6px;white-space:pre-wrap}
small,.soft{color:var(--soft)}small{display:block;font-size:.85rem;font-weight:400}
.skip{position:absolute;top:-4rem;background:var(--card);padding:.5rem}.skip:focus{top:.5rem}
.unseen{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap}
nav{display:flex;flex-wrap:wrap;gap:.3rem 1.1rem;margin-bottom:1rem}footer{margin-top:3rem;color:var(--soft);font-size:.85rem}
.kind{margin:0;color:var(--soft);font-size:.8rem;font-weight:600;letter-spacing:.06em;text-transform:uppercase}
.banner{margin:1rem 0;padding:.7rem 1rem;border-left:5px solid var(--tone);border-radius:6px;background:var(--wash)}
.banner>strong{font-size:1.05rem;color:var(--tone)}
.tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(9rem,1fr));gap:.7rem;margin:1rem 0}
.tile,.card,.chart,table{background:var(--card);border:1px solid var(--line);border-radius:8px}
.tile{display:block;padding:.7rem .9rem;color:inherit;text-decoration:none;border-top:3px solid var(--tone)}a.tile:hover{background:var(--wash)}
.tile>b{display:block;font-size:1.8rem;line-height:1.2;color:var(--tone)}a.tile>span{text-decoration:underline;text-decoration-color:var(--line);text-underline-offset:.2em}
.card{margin:.6rem 0;padding:.75rem 1rem;border-left:4px solid var(--tone,var(--line))}
.head{display:flex;flex-wrap:wrap;align-items:baseline;gap:.2rem .6rem}.part-of{margin-top:.7rem;padding-top:.6rem;border-top:1px solid var(--line)}
.badge{display:inline-block;padding:.05rem .5rem;border-radius:.8rem;background:var(--wash);color:var(--tone);font-size:.85rem;font-weight:600;overflow-wrap:normal}
td .badge{white-space:nowrap}
.source{padding:.35rem 0}.source>*{display:flex;gap:.8em;padding:0 .7rem;color:inherit}.source mark{background:var(--warn-wash)}
.source i{flex:none;min-width:7ch;text-align:right;font-style:normal;color:var(--soft);user-select:none}
table{width:100%;border-spacing:0;font-variant-numeric:tabular-nums}th,td{padding:.45rem .6rem;text-align:left;vertical-align:top}
thead th{color:var(--soft);font-size:.8rem;overflow-wrap:normal;vertical-align:bottom}
tbody>tr>*{border-top:1px solid var(--line)}tbody th{font-weight:600;min-width:9rem}td{overflow-wrap:break-word}td code{overflow-wrap:anywhere}
tr.faded{background:repeating-linear-gradient(135deg,transparent 0 7px,var(--code) 7px 9px)}
.meter{width:6rem;height:.5rem;margin-right:.5rem;border-radius:.25rem;background:var(--line);fill:var(--tone)}
.filters{display:flex;flex-wrap:wrap;align-items:end;gap:.5rem .8rem;margin:.6rem 0}.filters label{display:grid;min-width:0;font-size:.85rem;color:var(--soft)}
select,input{width:100%;max-width:20rem;height:2.3rem;padding:0 .5rem;font:1rem system-ui,sans-serif;color:var(--ink);background:var(--card);border:1px solid var(--soft);border-radius:6px}
output{padding-bottom:.4rem;color:var(--soft)}summary{cursor:pointer;color:var(--link);width:fit-content}details{margin:.35rem 0}
.charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(20rem,100%),1fr));gap:.7rem}.chart{margin:0;padding:.7rem .9rem}figcaption{font-weight:600}
.chart svg{display:block;width:100%;height:8.5rem;overflow:visible}.chart text{fill:var(--soft);font-size:12px}.chart line{stroke:var(--line)}
.chart .trend{stroke:var(--link);stroke-width:2}.chart circle{fill:var(--link)}
thead button{all:unset;cursor:pointer}thead button:focus-visible{outline:3px solid var(--link)}thead button::after{content:"\\a0↕" / ""}
[aria-sort=ascending] button::after{content:"\\a0↑" / ""}[aria-sort=descending] button::after{content:"\\a0↓" / ""}[aria-sort] button{color:var(--ink)}
.sorter{display:none;margin:.6rem 0;font-size:.85rem;color:var(--soft)}
.sorted>.group>h3,.sorted>.group+.group,.when-sorted{display:none}.sorted .when-sorted{display:block}
.cell{display:block;color:var(--soft);text-decoration:none}.cell:hover,.cell .badge{text-decoration:underline dotted var(--soft)}
.worst{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(18rem,100%),1fr));gap:.6rem}.worst .card{margin:0}main>#worst h2,main>#scorecard h2{margin-top:1.1rem}
.entry{margin-top:.45rem;padding-top:.45rem;border-top:1px solid var(--line)}.entry details:not([open]){display:inline-block;margin:0 0 0 .4rem}
.entry [data-item]:has(~[data-item]:not([hidden]))::after{content:","}.filtered .entry summary{display:none}
.cause{padding-left:.8rem;border-left:2px solid var(--line)}h4{margin:.8rem 0 0}.chart circle.carried{fill:var(--card);stroke:var(--link);stroke-width:2}
body:has(.sorts-as-one){max-width:86rem}.widest td small{font-size:.78rem;line-height:1.35}
thead th{position:sticky;top:0;z-index:1;background:var(--card);box-shadow:0 1px var(--line)}thead th:first-child{border-radius:8px 0 0}thead th:last-child{border-radius:0 8px 0 0}
#scorecard td:nth-child(2){min-width:16rem}
@media (min-width:72.01rem){.group th:first-child{width:15%}.group th:nth-child(2){width:11.5%}.group th:nth-child(3){width:12.5%}.group th,.group td{padding-inline:.45rem}}
@media (max-width:72rem){${asCards(".widest")}}
@media (max-width:48rem){${asCards(".wide")}}
@media (max-width:30rem){body{padding:1rem .75rem}h1{font-size:1.45rem}.tile>b{font-size:1.4rem}.tile:last-child:nth-child(odd){grid-column:1/-1}
.source i{min-width:6ch}.source>*{gap:.5em;padding:0 .4rem}.source>span{display:block;overflow:hidden;white-space:pre;text-overflow:ellipsis}.source>span i{display:inline-block;margin-right:.5em}
.filters label{flex:1 1 8rem}td .badge{white-space:normal;padding-inline:.35rem}
.meter{width:3rem}table:not(.wide) th{min-width:0;overflow-wrap:normal}th,td{padding-inline:.4rem}}
@media print{.filters,nav,.skip{display:none}.card,tr{break-inside:avoid}}
`;
