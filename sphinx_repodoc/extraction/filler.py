"""Words that say nothing about a file, in any project."""

_ENGLISH = """
about above across actually after again against all allow allowed allows almost alone along
already also although always among and another any anyone anything anyway are aren around
available avoid away back based basically because become becomes been before behind being below
besides best better between beyond both but called calling came can cannot certain come comes
contain containing contains could couldn currently did didn different does doesn doing don done
down due during each easy either else enough ensure especially etc even ever every everything
exactly except far few find first five following follows for found four from further gave get gets
getting give given gives goes going gone good got had has hasn have haven having hence her here
hers him his how however inside instead into isn its itself just keep know known last later least
less let lets like likely little look looks lot made make makes making many may maybe mean means
might more most mostly much must near necessary need needed needs neither never new next nor not
note nothing now off often okay once one ones only onto other others otherwise our ours out over
own particular per perhaps please possible probably provide provided provides put quite rather
really said same say says second see seem seems seen several shall she should shouldn simple
simply since some something sometimes soon specified still such sure take taken takes than that
the their theirs them themselves then there therefore these they thing things think third this
those though three through thus together too took toward towards two under unless until upon use
used useful uses using usually very via want wants was wasn way ways well went were what whatever
when whenever where whether which while who whole whom whose why will with within without won work
works would wouldn yes yet you your yours yourself
"""

# They judge or relate things, and are none themselves.
_QUALITIES = """
able acceptable accordingly additional ahead applicable appropriate aware bad big bigger careful
clear common complete convenient correct corresponding difficult earlier easier entire equivalent
existing fine full general great hard helpful important impossible large larger long longer
multiple nice normal obvious old older original previous proper ready real reasonable regardless
relevant responsible resulting safer short similar single small smaller special specific suitable
typical unable underlying unlike unlikely unnecessary usual various wrong
add adding adds appear appears assume assumes avoids begin bring brings cause causes consider
depend depending depends describe describes determine determines ensures happen happens help
helps imply include includes including indicate indicates indicating involve involves keeping
keeps leave leaves passing prefer produce produces refer refers remain remains represent
representing represents require requires returning show shown shows specifies specify tell
tells tries trying turn turns understand wish working
"""

# Reserved in one common language or another. Comments and names use them too.
_RESERVED = """
abstract assert async auto await bool boolean break byte case catch char class const constexpr
continue def default defer define defined del delete double elif endif enum esac explicit export
extends extern false final finally float func function global goto ifdef ifndef impl implements
import include inline instanceof int interface lambda long mod mut namespace nil none nonlocal
null nullptr operator override package pass pragma private protected pub public raise return self
short signed sizeof static struct super switch template throw throws true try type typedef
typename typeof undef undefined union unsigned var virtual void volatile yield
"""

_BOILERPLATE = """
arg args argc argv argument arguments baz bar brief cls com dict example fixme foo html http https
idx init isinstance kwargs len main name noqa nolint nolintnextline num obj org param parameter
parameters params print ptr res result ret returned returns set std str string tmp todo uint val
value values www xxx
align alt begin div echo elseif elsif end href img maxdepth meth nbsp phony rem span toctree usr
"""

FILLER = frozenset(f"{_ENGLISH} {_QUALITIES} {_RESERVED} {_BOILERPLATE}".split())
